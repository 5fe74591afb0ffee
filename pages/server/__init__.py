"""What belongs to the whole server, not to one page: its files, its manners and its memory."""

import os

# Each library reads its setting as it is imported. Arrow's own allocator keeps what a finished
# thread has used; and after a matrix product, OpenBLAS's threads keep the other cores spinning.
os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "18")

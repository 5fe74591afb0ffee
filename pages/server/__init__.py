"""What belongs to the whole server, not to one page: its files, its manners and its memory."""

import os

# Arrow reads this as it is imported. Its own allocator keeps what a finished thread has used.
os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")

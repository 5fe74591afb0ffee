"""What belongs to the whole server, not to one page: its files, its manners and its memory."""

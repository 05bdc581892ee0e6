"""The tabs of the sidebar. A new one is a subclass of Panel, listed in dock.py."""

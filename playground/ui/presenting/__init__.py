"""What a presentation has in place of the menus, the toolbar and the sidebar."""

"""A small learned guess at who will win, for playouts that are cut short."""

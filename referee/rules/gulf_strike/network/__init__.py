"""Supply Lines as the app traces them, by land and by sea, and building the depots that relay them."""

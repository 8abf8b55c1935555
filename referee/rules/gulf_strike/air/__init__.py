"""Air missions, air combat and air defense."""

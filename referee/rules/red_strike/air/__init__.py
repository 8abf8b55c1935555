"""Air missions, air combat and air defense [15.7, 16]."""

"""What aircraft do to the enemy, and the enemy to them: strikes, air combat and air defense [15.7, 16.4-16.8]."""

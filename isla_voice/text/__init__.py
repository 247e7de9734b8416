"""What people write by hand, from its bytes to text that is safe to print and to say."""

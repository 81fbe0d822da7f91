"""What a converter invented, lost or changed."""

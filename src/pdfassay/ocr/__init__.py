"""Reading pages from their pictures: plan what to read, read it, and choose the best reading."""

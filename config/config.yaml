quality: standard

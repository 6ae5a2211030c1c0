site_name: Scouts
extra:
  books: [scouts]

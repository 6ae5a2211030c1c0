site_name: Unruly
extra:
  books: [unruly]

site_name: House Rules

extra:
  books: [house_rules] # Python modules in this folder

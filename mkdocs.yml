# The theme and the Markdown set-up come from rules_py/site/build/base.yml. mkdocs.ja.yml overrides this file in Japanese.
site_name: Living Rulebook
site_description: Five tabletop role-playing games, with a calculator, worked examples and exact odds beside each rule.
copyright: Unofficial retellings. Each game belongs to its makers.

extra:
  books:
    - rules_py.books.cthulhu
    - rules_py.books.cypher
    - rules_py.books.grail
    - rules_py.books.uroboros
    - rules_py.books.wasteland

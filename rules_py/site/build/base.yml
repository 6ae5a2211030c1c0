# What every rulebook shares. A project's own mkdocs.yml is merged over it.
theme:
  name: material
  font: false
  favicon: favicon.svg
  features:
    - content.code.copy
    - navigation.instant
    - navigation.tabs
    - navigation.tabs.sticky

plugins:
  rulebook: {}
  mkdocs-jupyter:
    include: ["*.ipynb"]
    ignore: ["*.md", "*.py"]
    markdown_cell_processor: mkdocs
    mathjax_version: 2 # Later versions put a loader for a CDN on every page.
    cache: false

markdown_extensions:
  admonition: {}
  attr_list: {}
  def_list: {}
  md_in_html: {}
  sane_lists: {}
  tables: {}
  toc:
    permalink: "#"
    toc_depth: 3
  pymdownx.details: {}
  pymdownx.highlight: {}
  pymdownx.superfences: {}

validation:
  absolute_links: warn
  anchors: warn
  unrecognized_links: warn

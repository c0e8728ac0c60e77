# `npm run manual` builds this into dist/manual, beside the workbench.
site_name: Pendula
site_dir: build/manual
use_directory_urls: false # so that it works on any static host
strict: true
validation:
  nav: { omitted_files: warn, not_found: info } # the workbench is not one of its pages
  links: { anchors: warn }

theme:
  name: material
  font: false # it would be fetched from another host
  logo: assets/pendula/icon.svg
  favicon: assets/pendula/icon.svg
  features: [navigation.sections, navigation.footer, content.code.copy, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: white
      toggle: { icon: material/weather-night, name: Dark theme }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: black
      toggle: { icon: material/weather-sunny, name: Light theme }

hooks: [docs/site/hooks.py]
extra_css: [site/manual.css]
# The last three are the theme's: its search in other languages, its source maps, and a page that needs a `site_url`.
exclude_docs: |
  /site/hooks.py
  __pycache__/
  /assets/javascripts/lunr/
  *.map
  404.html

markdown_extensions:
  - toc: { permalink: true }
  - pymdownx.highlight: { extend_pygments_lang: [{ name: jsonc, lang: json }] }
  - pymdownx.superfences

nav:
  - Start:
      - What Pendula is: index.md
      - tutorial.md
      - workbench.md
      - Open the workbench ↗: ../index.html
  - How to:
      - linkages.md
      - forces.md
      - machines.md
      - contacts.md
      - soft-contact.md
      - beams.md
      - equations.md
      - groups.md
      - tables.md
      - studies.md
      - trust.md
      - embedding.md
  - Reference:
      - format.md
      - formulas.md
      - presentation.md
      - command-line.md
      - library.md
      - python.md
      - limits.md
      - glossary.md
  - Methods:
      - methods.md
      - contact-methods.md
      - study-methods.md
      - trust-method.md
      - performance.md
  - Working on Pendula:
      - building.md
      - architecture.md
      - page-internals.md
      - testing.md

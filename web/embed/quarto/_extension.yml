title: Optlab
author: Optlab
version: 0.1.0
quarto-required: ">=1.4.0"
contributes:
  shortcodes:
    - shortcode.lua
  filters:
    - filter.lua

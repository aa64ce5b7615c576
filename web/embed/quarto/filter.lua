-- A fenced block of the class optlab. Its attributes and its lines "#| name: value" are settings. The rest of it
-- is the widget's model, table or formula.
local widget = require("./widget")

local function render(block, site)
  local settings = { id = block.identifier ~= "" and block.identifier or nil }
  for name, value in pairs(block.attributes) do settings[name] = value end
  local body = {}
  for line in (block.text .. "\n"):gmatch("(.-)\r?\n") do
    local name, value = line:match("^#|%s*([%w-]+):%s*(.-)%s*$")
    if name then
      settings[name] = value:match('^".*"$') and quarto.json.decode(value) or value
    else
      table.insert(body, line)
    end
  end
  local name = settings.widget or ""
  settings.widget = nil
  return widget.render(name, settings, site, table.concat(body, "\n"):match("^\n*(.-)%s*$"))
end

function Pandoc(document)
  return document:walk({
    CodeBlock = function(block)
      if block.classes:includes("optlab") then return render(block, document.meta["optlab-site"]) end
    end,
  })
end

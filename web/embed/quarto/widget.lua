-- What a widget becomes in each format. widgets.json lists each one's parameters and scripts.
local file = assert(io.open(quarto.utils.resolve_path("widgets.json")))
local catalogue = quarto.json.decode(file:read("a"))
file:close()

local function refuse(reason)
  io.stderr:write("ERROR: optlab: " .. reason .. "\n")
  os.exit(1)
end

local function sortedKeys(map)
  local keys = pandoc.List()
  for key in pairs(map) do keys:insert(key) end
  keys:sort()
  return keys
end

local function escaped(text, pattern, format)
  return (text:gsub(pattern, function(character) return format:format(character:byte()) end))
end

--- Quarto adds each dependency once, however many widgets ask for it.
local function depend(path, more)
  more.name = "optlab-" .. path:gsub("%.js$", ""):gsub("%W", "-")
  more.version = catalogue.version
  more.scripts = { path }
  quarto.doc.add_html_dependency(more)
end

local function asElement(name, known, settings, site)
  for _, path in ipairs(known.scripts) do depend(path, {}) end
  for _, folder in ipairs(known.folders) do
    local resources = pandoc.List(folder.files):map(function(path) return { name = path, path = path } end)
    depend(folder.script, { resources = resources })
  end
  depend("optlab.js", { meta = { ["optlab-site"] = site and site .. "/" or "none" } })
  local attributes = sortedKeys(settings):map(function(key)
    return (' %s="%s"'):format(key, escaped(settings[key], '[&"<>\n`$]', "&#%d;"))
  end)
  -- On a slide, a drag must not be taken for a swipe, and the figure has to fit the height.
  local fit = quarto.doc.is_format("revealjs") and ' data-prevent-swipe style="max-width:760px;margin:auto"' or ""
  return pandoc.RawBlock("html", ("<opt-%s%s%s></opt-%s>"):format(name, table.concat(attributes), fit, name))
end

--- Without a site to point to, it leads to the HTML version of the same document.
local function asLink(name, known, settings, site)
  settings.id = nil
  local fields = sortedKeys(settings):map(function(key)
    return "&" .. key .. "=" .. escaped(settings[key], "[^%w.,-]", "%%%02X")
  end)
  local address = site and site .. "/embed/index.html?widget=" .. name .. table.concat(fields)
    or pandoc.path.split_extension(pandoc.path.filename(quarto.doc.input_file)) .. ".html"
  return pandoc.Para({ pandoc.Link("Interactive figure: " .. known.title, address), pandoc.Str(". " .. known.summary) })
end

local function render(name, settings, site, body)
  local known = catalogue.widgets[name]
    or refuse(("There is no widget “%s”. There are: %s."):format(name, table.concat(sortedKeys(catalogue.widgets), ", ")))
  if body and body ~= "" then
    if not known.body then refuse(name .. " takes only lines of the form “#| name: value”.") end
    if settings[known.body] then refuse(("%s has its %s twice."):format(name, known.body)) end
    settings[known.body] = body
  end
  for key in pairs(settings) do
    if not pandoc.List(known.attributes):includes(key) then
      refuse(("%s has no parameter “%s”. There are: %s."):format(name, key, table.concat(known.attributes, ", ")))
    end
  end
  site = site and pandoc.utils.stringify(site):gsub("/$", "")
  return (quarto.doc.is_format("html:js") and asElement or asLink)(name, known, settings, site)
end

return { render = render }

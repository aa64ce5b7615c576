-- {{< optlab NAME PARAMETER=value SWITCH >}}
local widget = require("./widget")

return {
  optlab = function(args, kwargs, meta)
    local settings = {}
    for name, value in pairs(kwargs) do settings[name] = pandoc.utils.stringify(value) end
    for k = 2, #args do settings[pandoc.utils.stringify(args[k])] = "" end
    return widget.render(pandoc.utils.stringify(args[1] or ""), settings, meta["optlab-site"])
  end,
}

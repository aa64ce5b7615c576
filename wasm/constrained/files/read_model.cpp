#include "constrained/files/read_model.hpp"

#include "constrained/files/lines.hpp"
#include "core/input_error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace optlab {

ModelFormat formatOf(std::string_view text) {
  for (Lines lines(text); lines.next();) {
    const std::string_view line = trimmed(lines.text());
    if (isOneOf(line, {"rows", "endata"})) return ModelFormat::Mps;
    if (line.starts_with('\\') ||
        isOneOf(line, {"end", "bounds", "general", "generals", "integers", "binary", "binaries"}))
      return ModelFormat::CplexLp;
  }
  return ModelFormat::Textbook;
}

LinearModel readModel(std::string_view text) {
  if (text.size() > limits::modelBytes)
    throw InputError("model", "A model can have at most " + counted(limits::modelBytes, "byte") + ".");
  if (text.find('\0') != std::string_view::npos)
    throw InputError("model", "This is not plain text. Unpack it if it is compressed, or save it as UTF-8.");
  if (text.starts_with("\uFEFF")) text.remove_prefix(3);
  switch (formatOf(text)) {
    case ModelFormat::Mps: return readMps(text);
    case ModelFormat::CplexLp: return readCplexLp(text);
    case ModelFormat::Textbook: break;
  }
  return readTextbook(text);
}

}  // namespace optlab

#include "constrained/files/read_model.hpp"

#include "constrained/files/lines.hpp"
#include "core/input_error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace optlab {
namespace {

std::string_view withoutMark(std::string_view text) {
  return text.substr(text.starts_with("\uFEFF") ? 3 : 0);
}

}  // namespace

ModelFormat formatOf(std::string_view text) {
  for (Lines lines(text); lines.next();) {
    const std::string_view line = trimmed(withoutMark(lines.text()));
    if (isOneOf(line, {"rows", "endata"})) return ModelFormat::Mps;
    if (line.starts_with('\\') ||
        isOneOf(line, {"end", "bounds", "general", "generals", "integers", "binary", "binaries"}))
      return ModelFormat::CplexLp;
  }
  return ModelFormat::Textbook;
}

LinearModel readModel(std::string_view text, ModelFormat format) {
  if (text.size() > limits::modelBytes)
    throw InputError("model", "A model can have at most " + counted(limits::modelBytes, "byte") + ".");
  if (findEither(text, '\0', '\0') < text.size())
    throw InputError("model", "This is not plain text. Unpack it if it is compressed, or save it as UTF-8.");
  text = withoutMark(text);
  switch (format) {
    case ModelFormat::Mps: return readMps(text);
    case ModelFormat::CplexLp: return readCplexLp(text);
    case ModelFormat::Textbook: break;
  }
  return readTextbook(text);
}

}  // namespace optlab

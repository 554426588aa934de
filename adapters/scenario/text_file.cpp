#include "adapters/scenario/text_file.hpp"

#include "services/base/plain_text.hpp"
#include "services/base/text.hpp"
#include "services/base/whole_file.hpp"

namespace dtc::scenario {

Result<std::string> read_text_file(const std::filesystem::path& path, std::string_view content,
                                   std::string_view format, std::size_t max_size) {
  const Result<std::string> bytes = read_whole_file(path, max_size);
  if (!bytes) return fail(bytes.error().code, {path.string(), ": ", bytes.error().message});
  Result<std::string> text = plain_text(*bytes);
  if (text && text->find('\0') == std::string::npos) return text;
  return fail(ErrorCode::bad_file,
              {path.string(), ": this is not text in UTF-8 or UTF-16; ", content, " is a ", format, " file"});
}

std::string in_file(const std::string& file, std::string_view message) {
  constexpr std::string_view head = "line ";
  if (message.starts_with(head)) return file + ":" + std::string(message.substr(head.size()));
  return file + ": " + std::string(message);
}

}  // namespace dtc::scenario

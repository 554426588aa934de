#include "adapters/scenario/text_file.hpp"

#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <fstream>
#include <string_view>

#include "services/base/text.hpp"

namespace dtc::scenario {
namespace {

Result<std::string> read_bytes(const std::filesystem::path& path, std::string_view content,
                               std::string_view format, std::size_t max_size) {
  const auto refuse = [&](const Words& why) { return fail(ErrorCode::bad_file, {path.string(), ": ", why}); };
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return refuse("there is no such file");
  if (std::filesystem::is_directory(path, ignored))
    return refuse("this is a folder, not " + std::string(content));
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  for (std::array<char, 4096> block{}; file && bytes.size() <= max_size;) {
    file.read(block.data(), block.size());
    bytes.append(block.data(), file.gcount());
  }
  if (bytes.size() > max_size) {
    return fail(ErrorCode::limit_exceeded, {path.string(), ": ", content, " is a ", format,
                                            " text file of at most ", max_size >> 20U, " MB"});
  }
  return file.eof() ? Result<std::string>(bytes) : refuse("the file cannot be read");
}

/// Empty if the bytes are not sound UTF-16.
std::string from_utf16(std::string_view bytes, bool big_endian) {
  if (bytes.size() % 2 != 0) return {};
  std::u16string units;
  for (std::size_t i = 0; i < bytes.size(); i += 2) {
    const unsigned first = static_cast<unsigned char>(bytes[i]);
    const unsigned second = static_cast<unsigned char>(bytes[i + 1]);
    units.push_back(static_cast<char16_t>(big_endian ? first << 8U | second : second << 8U | first));
  }
  try {
    return boost::locale::conv::utf_to_utf<char>(units, boost::locale::conv::stop);
  } catch (const boost::locale::conv::conversion_error&) {
    return {};
  }
}

std::string with_line_feeds(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!text.substr(i).starts_with("\r\n")) result.push_back(text[i] == '\r' ? '\n' : text[i]);
  }
  return result;
}

}  // namespace

Result<std::string> read_text_file(const std::filesystem::path& path, std::string_view content,
                                   std::string_view format, std::size_t max_size) {
  Result<std::string> bytes = read_bytes(path, content, format, max_size);
  if (!bytes || bytes->empty()) return bytes;
  std::string text = *std::move(bytes);
  // The text starts with an ASCII character, so a zero byte there tells UTF-16 that has no mark.
  const bool big_endian = text.starts_with("\xFE\xFF") || text[0] == '\0';
  const bool little_endian = text.starts_with("\xFF\xFE") || (text.size() > 1 && text[1] == '\0');
  if (big_endian || little_endian) text = from_utf16(text, big_endian);
  if (text.empty() || text.find('\0') != std::string::npos) {
    return fail(ErrorCode::bad_file, {path.string(), ": this is not text in UTF-8 or UTF-16; ", content,
                                      " is a ", format, " file"});
  }
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return with_line_feeds(std::string_view(text).substr(text.starts_with(mark) ? mark.size() : 0));
}

std::string in_file(const std::string& file, std::string_view message) {
  constexpr std::string_view head = "line ";
  if (message.starts_with(head)) return file + ":" + std::string(message.substr(head.size()));
  return file + ": " + std::string(message);
}

}  // namespace dtc::scenario

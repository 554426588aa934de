#include "services/base/plain_text.hpp"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <optional>

namespace dtc {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool is_blank(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}

std::optional<std::string> from_utf16(std::string_view bytes) {
  if (bytes.size() % 2 != 0) return std::nullopt;
  const std::size_t high = bytes[0] == '\xFE' || bytes[0] == '\0' ? 0 : 1;
  const auto byte = [&](std::size_t i) -> unsigned { return static_cast<unsigned char>(bytes[i]); };
  std::u16string units;
  for (std::size_t i = 0; i < bytes.size(); i += 2)
    units.push_back(static_cast<char16_t>(byte(i + high) << 8U | byte(i + 1 - high)));
  if (units.ends_with(u'\0')) units.pop_back();  // A C host's terminator.
  if (units.find(u'\0') != std::u16string::npos) return std::nullopt;
  try {
    return boost::locale::conv::utf_to_utf<char>(units, boost::locale::conv::stop);
  } catch (const boost::locale::conv::conversion_error&) {
    return std::nullopt;
  }
}

std::string with_line_feeds(std::string_view text) {
  if (text.ends_with('\x1A')) text.remove_suffix(1);  // As DOS ends a file.
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const char* const start = text.data();
    // Files that were joined end to end have a mark each.
    const std::string_view line = take_line(text);
    result += without_byte_order_mark(line);
    if (text.data() > start + line.size()) result += '\n';
  }
  return result;
}

}  // namespace

bool is_utf16(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
         (bytes.size() > 1 && (bytes[0] == '\0' || bytes[1] == '\0'));
}

Result<std::string> plain_text(std::string_view bytes) {
  if (!is_utf16(bytes)) return with_line_feeds(bytes);
  if (const std::optional<std::string> text = from_utf16(bytes)) return with_line_feeds(*text);
  return Error{ErrorCode::bad_file, "this is not text in UTF-8 or UTF-16"};
}

std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

std::string with_plain_spaces(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    // U+00A0, and the narrow U+202F.
    const std::size_t size = text.starts_with("\xC2\xA0") ? 2 : text.starts_with("\xE2\x80\xAF") ? 3 : 1;
    plain += size > 1 ? ' ' : text.front();
    text.remove_prefix(size);
  }
  return plain;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line(text.begin(),
                              std::ranges::find_if(text, [](char c) { return c == '\r' || c == '\n'; }));
  text.remove_prefix(line.size());
  // Bulletins end a line with two returns, and so does a file that was converted for Windows twice.
  if (!text.empty()) text.remove_prefix(text.starts_with("\r\r\n") ? 3 : text.starts_with("\r\n") ? 2 : 1);
  return line;
}

std::string_view take_word(std::string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  const std::string_view word(text.begin(), std::ranges::find_if(text, is_blank));
  text.remove_prefix(word.size());
  return word;
}

}  // namespace dtc

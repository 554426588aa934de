#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dtc::test {

/// Of text in Latin-1, with no byte-order mark.
inline std::string as_utf16(std::string_view text, bool big_endian = false) {
  std::string bytes;
  for (const char c : text) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

inline std::string with_line_ends(std::string_view text, std::string_view end) {
  std::string bytes;
  for (const char& c : text) bytes += c == '\n' ? end : std::string_view(&c, 1);
  return bytes;
}

/// Text of ASCII and line feeds, as editors and shells of all systems save it.
inline std::vector<std::string> as_saved(std::string_view text) {
  const std::string windows = with_line_ends(text, "\r\n");
  return {std::string(text),
          windows,
          windows + "\x1A",
          with_line_ends(text, "\r"),
          with_line_ends(text, "\r\r\n"),
          "\xEF\xBB\xBF" + windows,
          "\xFF\xFE" + as_utf16(windows),
          "\xFE\xFF" + as_utf16(text, true),
          as_utf16(text),
          as_utf16(text, true)};
}

}  // namespace dtc::test

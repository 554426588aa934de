#pragma once

// Text as people type it and programs save it. Nothing here follows the locale.

#include <string>
#include <string_view>

#include <dtc/result.hpp>

namespace dtc {

/// By its byte-order mark, or by the zero that goes with a first character of ASCII.
bool is_utf16(std::string_view bytes);

/// UTF-8 or UTF-16 with any line ends, as UTF-8 with line feeds and no byte-order marks. Bytes of a code page
/// such as Latin-1 stay as they are. It fails with `bad_file` if what starts as UTF-16 is not that.
Result<std::string> plain_text(std::string_view bytes);

std::string_view without_byte_order_mark(std::string_view text);

/// Text that is copied from a web page has no-break spaces, which nobody can tell from plain ones.
std::string with_plain_spaces(std::string_view text);

/// Of the letters of ASCII.
std::string lower_case(std::string_view text);

std::string_view trimmed(std::string_view text);

/// Takes the next line off the front of the text, whichever way lines end.
std::string_view take_line(std::string_view& text);

/// Takes the next word likewise; empty at the text's end.
std::string_view take_word(std::string_view& text);

}  // namespace dtc

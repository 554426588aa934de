#pragma once

#include "capi/arguments.hpp"

namespace dtc::capi {

/// A file's text, less a terminating zero. It comes with a size, because UTF-16 is full of zeros.
inline std::string_view text_of(const char* first, std::size_t size, const char* name) {
  std::string_view text(items(first, size, name).data(), size);
  if (!text.empty() && text.find('\0') == size - 1) text.remove_suffix(1);
  return text;
}

/// Fills a host's room for so many bytes with the text and a terminating zero.
inline void write_text(const std::string& text, char* to, std::size_t size, const char* name) {
  not_null(to, name);
  if (text.size() >= size)
    refuse({"'", name, "' has room for ", size, " bytes, and needs ", text.size() + 1});
  std::memcpy(to, text.c_str(), text.size() + 1);
}

}  // namespace dtc::capi

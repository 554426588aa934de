#include "adapters/gdal/ascii_grid.hpp"

#include <cpl_string.h>
#include <cpl_vsi.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <memory>

#include "adapters/gdal/call.hpp"

namespace dtc::gdal {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr auto keywords =
    std::to_array<std::string_view>({"ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter",
                                     "cellsize", "dx", "dy", "nodata_value"});

bool is_keyword(std::string_view word) {
  return std::ranges::find(keywords, lower_case(word)) != keywords.end();
}

/// Streams a file's words in constant memory.
class WordReader {
 public:
  explicit WordReader(const std::string& address) : file_(VSIFOpenL(address.c_str(), "rb"), VSIFCloseL) {}

  /// Empty at the end.
  const std::string& next() {
    constexpr std::size_t longest = 400;
    word_.clear();
    while (word_.size() < longest && (at_ < size_ || refill())) {
      const char c = buffer_[at_];
      const bool blank = c == ' ' || (c >= '\t' && c <= '\r') || c == '\x1A';
      if (blank && !word_.empty()) break;
      ++at_;
      if (c == '\n') ++line_;
      if (!blank) word_ += c;
    }
    return word_;
  }
  std::size_t line() const { return line_; }
  /// Bytes up to the end of the last word.
  std::size_t offset() const { return passed_ + at_; }

 private:
  bool refill() {
    passed_ += size_;
    at_ = 0;
    size_ = file_ ? VSIFReadL(buffer_.data(), 1, buffer_.size(), file_.get()) : 0;
    return size_ > 0;
  }

  std::unique_ptr<VSILFILE, int (*)(VSILFILE*)> file_;
  std::array<char, 16384> buffer_{};
  std::size_t passed_ = 0;
  std::size_t at_ = 0;
  std::size_t size_ = 0;
  std::size_t line_ = 1;
  std::string word_;
};

/// As GDAL reads it, which allows a decimal comma.
std::optional<double> number_in(std::string word) {
  std::ranges::replace(word, ',', '.');
  const char* end = word.data() + word.size();
  double value = 0;
  const auto [stop, error] = std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), end, value);
  return error == std::errc{} && stop == end ? std::optional(value) : std::nullopt;
}

double pixel_count(const std::map<std::string, double>& header, const std::string& label) {
  for (const auto& [key, other] : {std::pair{"ncols", "ncols"},
                                   {"nrows", "nrows"},
                                   {"cellsize", "dx"},
                                   {"xllcorner", "xllcenter"},
                                   {"yllcorner", "yllcenter"}}) {
    if (!header.contains(key) && !header.contains(other)) {
      refuse_file(label, {"the grid's header is truncated or damaged: it has no ", key});
    }
  }
  if (header.contains("xllcorner") != header.contains("yllcorner")) {
    refuse_file(label, {"the grid's header mixes a corner with a centre: give both as the one or the other"});
  }
  return header.at("ncols") * header.at("nrows");
}

/// GDAL knows no byte order mark, and takes a first row that starts with "nan" for more of the header.
/// This view of the file begins at `header`, and has a space before `data`.
Source view_of(Source source, std::size_t header, std::size_t data, std::size_t end) {
  const std::unique_ptr<char, void (*)(void*)> name(CPLEscapeString(source.address.c_str(), -1, CPLES_XML),
                                                    VSIFree);
  const auto tag = [](const std::string& key, std::size_t value) {
    return "<" + key + ">" + std::to_string(value) + "</" + key + ">";
  };
  const auto region = [&](std::size_t to, std::size_t from, std::size_t length) {
    return std::string("<SubfileRegion><Filename>") + name.get() + "</Filename>" +
           tag("DestinationOffset", to) + tag("SourceOffset", from) + tag("RegionLength", length) +
           "</SubfileRegion>";
  };
  const std::size_t gap = data - header;
  const auto xml = std::make_shared<std::string>(
      "<VSISparseFile>" + tag("Length", end - header + 1) + region(0, header, gap) + "<ConstantRegion>" +
      tag("DestinationOffset", gap) + tag("RegionLength", 1) + tag("Value", ' ') + "</ConstantRegion>" +
      region(gap + 1, data, end - data) + "</VSISparseFile>");
  const std::string file = CPLSPrintf("/vsimem/dtc-grid-%p", static_cast<void*>(xml.get()));
  VSIFCloseL(VSIFileFromMemBuffer(file.c_str(), reinterpret_cast<GByte*>(xml->data()), xml->size(), 0));
  source.address = "/vsisparse/" + file;
  source.view = {nullptr, [xml, file](void* /*nothing*/) { VSIUnlink(file.c_str()); }};
  return source;
}

}  // namespace

Source checked_source(const Source& source) {
  const GdalCall call;
  WordReader reader(source.address);
  std::string word = reader.next();
  const bool marked = word.starts_with(byte_order_mark);
  if (marked) word.erase(0, byte_order_mark.size());
  if (!is_keyword(word)) return source;

  const auto number = [&](const std::string& text) {
    const std::optional<double> value = number_in(text);
    if (!value)
      refuse_file(source.label, {"line ", reader.line(), " has '", text.substr(0, 40), "' for a number"});
    return *value;
  };
  std::map<std::string, double> header;
  for (; is_keyword(word); word = reader.next()) {
    if (!header.emplace(lower_case(word), number(reader.next())).second) {
      refuse_file(source.label, {"line ", reader.line(), " gives ", word, " a second time"});
    }
  }
  const double expected = pixel_count(header, source.label);
  const std::size_t data = reader.offset() - word.size();
  const bool starts_with_letter = word.find_first_of("nNi") == 0;
  double count = 0;
  for (; !word.empty(); word = reader.next(), ++count) {
    // GDAL takes only some spellings of these for what they are, and the rest for zero.
    if (!std::isfinite(number(word)) && word != "nan" && word != "NaN" && word != "inf" && word != "-inf") {
      refuse_file(source.label, {"line ", reader.line(), " has '", word, "': write a void as nan"});
    }
  }
  if (count != expected) {
    refuse_file(source.label, {count < expected ? "the grid is truncated" : "the grid is too long",
                               ": it has ", count, " values, and its header promises ", expected});
  }
  if (!marked && !starts_with_letter) return source;
  return view_of(source, marked ? byte_order_mark.size() : 0, data, reader.offset());
}

}  // namespace dtc::gdal

#include "adapters/gdal/ascii_grid.hpp"

#include <cpl_string.h>
#include <cpl_vsi.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>

#include "adapters/gdal/call.hpp"
#include "services/base/numerals.hpp"
#include "services/base/plain_text.hpp"

namespace dtc::gdal {
namespace {

constexpr double max_values = 4e9;  // Each is checked as the file is opened.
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

/// Reads numbers as GDAL will, which takes a comma for a decimal point even where it groups thousands.
class Numbers {
 public:
  Numbers(const WordReader& reader, std::string label) : reader_(reader), label_(std::move(label)) {}

  double read(const std::string& word) {
    const std::optional<double> value = parse_decimal(word);
    if (!value) refuse_file(label_, {quoted(word), " for a number"});
    if (const std::size_t at = word.find_first_of(".,"); at != std::string::npos) {
      Mark& mark = word[at] == '.' ? point_ : comma_;
      mark.is_decimal = mark.is_decimal || decimal_mark(word).has_value();
      if (!mark.is_decimal && mark.first.empty()) mark.first = quoted(word);
    }
    return *value;
  }

  /// GDAL stops reading these at an exponent.
  double read_count(const std::string& word) {
    const double count = read(word);
    if (!(count >= 1) || count != std::floor(count) || word.find_first_of("eEi") != std::string::npos)
      refuse_file(label_, {quoted(word), " for a count: write a whole number, in full"});
    return count;
  }

  /// Refuses a mark that no number has shown to be decimal. A point is, unless a comma is.
  void check_marks() const {
    const Mark& doubted = comma_.is_decimal ? point_ : comma_;
    if (doubted.is_decimal || doubted.first.empty()) return;
    refuse_file(label_,
                {doubted.first, ", which may have decimals or thousands: write it with a fourth decimal, or ",
                 "write all numbers without marks for thousands"});
  }

 private:
  struct Mark {
    bool is_decimal = false;
    std::string first;  // Where it is first seen.
  };

  std::string quoted(const std::string& word) const {
    return "line " + std::to_string(reader_.line()) + " has '" + word.substr(0, 40) + "'";
  }

  const WordReader& reader_;
  std::string label_;
  Mark point_;
  Mark comma_;
};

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
  const double count = header.at("ncols") * header.at("nrows");
  if (count > max_values) {
    refuse(ErrorCode::limit_exceeded, {label, ": the grid has ", count, " values, and the limit is ",
                                       max_values, ": make it a GeoTIFF with gdal_translate"});
  }
  return count;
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
  const std::size_t mark = word.size() - without_byte_order_mark(word).size();
  word.erase(0, mark);
  if (!is_keyword(word)) {
    if (!lower_case(word).starts_with("ncols")) return source;
    refuse_file(source.label, {"the grid starts with '", word.substr(0, 40),
                               "': put a plain space between a key and its value"});
  }

  Numbers numbers(reader, source.label);
  std::map<std::string, double> header;
  for (; is_keyword(word); word = reader.next()) {
    const std::string key = lower_case(word);
    const std::string& value = reader.next();
    const bool counts = key == "ncols" || key == "nrows";
    if (!header.emplace(key, counts ? numbers.read_count(value) : numbers.read(value)).second) {
      refuse_file(source.label, {"line ", reader.line(), " gives ", word, " a second time"});
    }
  }
  const double expected = pixel_count(header, source.label);
  const std::size_t data = reader.offset() - word.size();
  const bool starts_with_letter = word.find_first_of("nNi") == 0;
  double count = 0;
  for (; !word.empty(); word = reader.next(), ++count) {
    // GDAL takes only some spellings of these for what they are, and the rest for zero.
    if (!std::isfinite(numbers.read(word)) && word != "nan" && word != "NaN" && word != "inf" &&
        word != "-inf") {
      refuse_file(source.label, {"line ", reader.line(), " has '", word, "': write a void as nan"});
    }
  }
  if (count != expected) {
    refuse_file(source.label, {count < expected ? "the grid is truncated" : "the grid is too long",
                               ": it has ", count, " values, and its header promises ", expected});
  }
  numbers.check_marks();
  if (mark == 0 && !starts_with_letter) return source;
  return view_of(source, mark, data, reader.offset());
}

}  // namespace dtc::gdal

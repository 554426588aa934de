#include <bit>
#include <vector>

#include "adapters/assimp/recentred.hpp"
#include "services/base/numerals.hpp"
#include "services/base/plain_text.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::assimp {
namespace {

struct Type {
  std::string_view name;
  std::string_view sized_name;
  std::size_t size;
  char kind;  ///< Signed, unsigned or floating, by its first letter.
};

constexpr auto types = std::to_array<Type>({{"char", "int8", 1, 's'},
                                            {"uchar", "uint8", 1, 'u'},
                                            {"short", "int16", 2, 's'},
                                            {"ushort", "uint16", 2, 'u'},
                                            {"int", "int32", 4, 's'},
                                            {"uint", "uint32", 4, 'u'},
                                            {"float", "float32", 4, 'f'},
                                            {"double", "float64", 8, 'f'}});

const Type* type_named(std::string_view name) {
  for (const Type& type : types) {
    if (type.name == name || type.sized_name == name) return &type;
  }
  return nullptr;
}

struct Property {
  std::string_view name;
  const Type* type = nullptr;
  const Type* count_type = nullptr;  ///< Only for a list.
};

struct Element {
  std::string_view name;
  std::size_t count = 0;
  std::vector<Property> properties;
};

struct Header {
  std::string_view format;
  std::vector<Element> elements;
};

bool is_count(std::optional<double> number) {
  return number && *number >= 0 && *number < 4e9 && *number == std::floor(*number);
}

bool read_header_line(std::string_view keyword, std::string_view words, Header& header) {
  if (keyword == "format") header.format = take_word(words);
  if (keyword == "element") {
    const std::string_view name = take_word(words);
    const std::optional<double> count = parse_decimal(take_word(words));
    if (!is_count(count)) return false;
    header.elements.push_back({name, static_cast<std::size_t>(*count), {}});
  }
  if (keyword == "property") {
    Property property;
    std::string_view type = take_word(words);
    if (type == "list") {
      property.count_type = type_named(take_word(words));
      type = property.count_type ? take_word(words) : "";
    }
    property.type = type_named(type);
    property.name = take_word(words);
    if (!property.type || header.elements.empty()) return false;
    header.elements.back().properties.push_back(property);
  }
  return true;
}

/// Leaves `bytes` at the start of the data.
Result<Header> take_header(std::string_view& bytes) {
  std::string_view first = take_line(bytes);
  if (take_word(first) != "ply")
    return fail(ErrorCode::bad_file, {"it is no PLY mesh, which starts with 'ply'"});
  Header header;
  while (!bytes.empty()) {
    std::string_view line = take_line(bytes);
    const std::string_view keyword = take_word(line);
    if (keyword == "end_header") {
      if (header.format == "ascii" || header.format == "binary_little_endian" ||
          header.format == "binary_big_endian") {
        return header;
      }
      return fail(ErrorCode::bad_file, {"its format, '", header.format.substr(0, 40), "', is none of PLY's"});
    }
    if (!read_header_line(keyword, line, header)) break;
  }
  return fail(ErrorCode::bad_file, {"its header is truncated or damaged"});
}

std::optional<double> take_number(std::string_view& data, const Type& type, std::string_view format) {
  if (format == "ascii") return parse_decimal(take_word(data));
  if (data.size() < type.size) return std::nullopt;
  const bool big_endian = format == "binary_big_endian";
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < type.size; ++i) {
    bits = bits << 8U | static_cast<unsigned char>(data[big_endian ? i : type.size - 1 - i]);
  }
  data.remove_prefix(type.size);
  if (type.kind == 'f') {
    return type.size == 8 ? std::bit_cast<double>(bits)
                          : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  }
  const double range = std::ldexp(1.0, static_cast<int>(8 * type.size));
  const auto value = static_cast<double>(bits);
  return type.kind == 's' && value >= range / 2 ? value - range : value;
}

/// What a PLY file says of the ground.
struct Contents {
  std::vector<Vec3> positions;
  std::vector<Vec2> uvs;
  bool textured = false;
  std::size_t face_count = 0;
  std::string faces;  ///< As the lines of an ASCII file.
};

void assign(std::string_view name, double value, Vec3& position, Vec2& uv) {
  if (name == "x") position.x = value;
  if (name == "y") position.y = value;
  if (name == "z") position.z = value;
  if (name == "s" || name == "u" || name == "texture_u") uv.x = value;
  if (name == "t" || name == "v" || name == "texture_v") uv.y = value;
}

bool take_record(std::string_view& data, const Element& element, std::string_view format,
                 std::size_t vertices, Contents& contents) {
  Vec3 position{no_height, no_height, no_height};
  Vec2 uv;
  for (const auto& [name, type, count_type] : element.properties) {
    const std::optional<double> count = count_type ? take_number(data, *count_type, format) : 1.0;
    if (!is_count(count)) return false;
    const bool face =
        element.name == "face" && (name == "vertex_indices" || name == "vertex_index") && *count >= 3;
    if (face) append_number(contents.faces, *count);
    double value = 0;
    for (std::size_t i = 0; i < static_cast<std::size_t>(*count); ++i) {
      const std::optional<double> number = take_number(data, *type, format);
      if (!number || (face && (!is_count(number) || *number >= static_cast<double>(vertices)))) return false;
      value = *number;
      if (face) append_number(contents.faces, value);
    }
    if (face) {
      contents.faces += '\n';
      ++contents.face_count;
    }
    assign(name, value, position, uv);
  }
  if (element.name != "vertex") return true;
  contents.positions.push_back(position);
  contents.uvs.push_back(uv);
  contents.textured = contents.textured || uv != Vec2{};
  return length(position) + length(uv) < 1e15;
}

Recentred restated(const Contents& contents) {
  Recentred result = centred_on(contents.positions);
  std::string& text = result.bytes;
  text = "ply\nformat ascii 1.0\nelement vertex " + std::to_string(contents.positions.size()) +
         "\nproperty float x\nproperty float y\nproperty float z\n" +
         (contents.textured ? "property float s\nproperty float t\n" : "") + "element face " +
         std::to_string(contents.face_count) + "\nproperty list uint uint vertex_indices\nend_header\n";
  for (std::size_t i = 0; i < contents.positions.size(); ++i) {
    const Vec3 moved = contents.positions[i] - result.offset;
    for (const double number : {moved.x, moved.y, moved.z}) append_number(text, number);
    if (contents.textured) {
      for (const double number : {contents.uvs[i].x, contents.uvs[i].y}) append_number(text, number);
    }
    text += '\n';
  }
  text += contents.faces;
  return result;
}

}  // namespace

Result<Recentred> recentre_ply(std::string_view bytes) {
  const bool binary = bytes.substr(0, bytes.find("end_header")).find("binary_") != std::string_view::npos;
  const Result<std::string> text = binary ? std::string() : plain_text(bytes);
  if (!text) return fail(ErrorCode::bad_file, {"it is no PLY mesh, which starts with 'ply'"});
  bytes = binary ? without_byte_order_mark(bytes) : *text;
  const Result<Header> header = take_header(bytes);
  if (!header) return header.error();
  const auto vertex = std::ranges::find(header->elements, "vertex", &Element::name);
  const std::size_t vertices = vertex == header->elements.end() ? 0 : vertex->count;
  Contents contents;
  for (const Element& element : header->elements) {
    for (std::size_t i = 0; i < element.count; ++i) {
      if (element.properties.empty() || !take_record(bytes, element, header->format, vertices, contents)) {
        return fail(ErrorCode::bad_file,
                    {"it is truncated or damaged at ", element.name, " ", i + 1, " of ", element.count});
      }
    }
  }
  if (contents.face_count == 0) {
    return fail(ErrorCode::bad_file, {"it has no faces: triangulate its points, or grid them into a raster"});
  }
  if (header->format == "ascii" && !take_word(bytes).empty()) {
    return fail(ErrorCode::bad_file, {"it has more data than its header promises"});
  }
  return restated(contents);
}

}  // namespace dtc::assimp

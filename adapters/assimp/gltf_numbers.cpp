#include <array>

#include "adapters/assimp/recentred.hpp"
#include "services/base/numerals.hpp"
#include "services/base/plain_text.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::assimp {
namespace {

/// With the count of each one's numbers.
constexpr std::array<std::pair<std::string_view, std::ptrdiff_t>, 2> transform_keys{
    {{"\"translation\"", 3}, {"\"matrix\"", 16}}};

/// A GLB starts with five words: its magic, version and length, and its JSON's length and type.
Result<std::string_view> json_of(std::string_view bytes) {
  if (!bytes.starts_with("glTF")) return bytes;
  constexpr std::size_t header_size = 20;
  const auto word = [&](std::size_t index) {
    std::size_t value = 0;
    for (std::size_t i = 4; i-- > 0;) value = value << 8U | static_cast<unsigned char>(bytes[4 * index + i]);
    return value;
  };
  if (bytes.size() < header_size || bytes.size() < word(2)) {
    return fail(ErrorCode::bad_file,
                {"it is truncated: it has ", bytes.size(), " bytes, fewer than its header promises"});
  }
  return bytes.substr(header_size, word(3));
}

}  // namespace

Result<std::map<float, double>> gltf_transform_numbers(std::string_view bytes) {
  const Result<std::string_view> json = json_of(bytes);
  if (!json) return json.error();
  std::map<float, double> numbers;
  constexpr double large = 1024;  // Below this, float32 is right to 0.03 mm.
  for (const auto& [key, size] : transform_keys) {
    for (std::size_t at = json->find(key); at != std::string_view::npos; at = json->find(key, at + 1)) {
      std::string list(
          json->substr(at + key.size(), json->find_first_of("]\"", at + key.size()) - at - key.size()));
      // Assimp would leave the node where it is.
      if (list.find('[') != std::string::npos && std::ranges::count(list, ',') >= size)
        return fail(ErrorCode::bad_file,
                    {"a ", key, " has over ", size, " numbers: are its commas decimal?"});
      std::ranges::replace_if(list, [](char c) { return c == ':' || c == '[' || c == ','; }, ' ');
      std::string_view words = list;
      while (const std::optional<double> number = parse_decimal(take_word(words))) {
        if (std::isnan(*number) || std::abs(*number) <= large || std::abs(*number) > 1e15) continue;
        const double other = numbers.emplace(static_cast<float>(*number), *number).first->second;
        if (std::abs(other - *number) > 0.001) {
          return fail(ErrorCode::bad_file,
                      {"its nodes stand at ", other, " and ", *number, ", which float32 cannot ",
                       "tell apart: put the large offset in one parent node"});
        }
      }
    }
  }
  return numbers;
}

}  // namespace dtc::assimp

// Assimp 5.2's exporter merges vertices whose colours differ, so this writes the container itself.

#include <dtc/assimp/glb_writer.hpp>

#include <bit>
#include <charconv>
#include <exception>
#include <fstream>

#include "services/base/facet.hpp"
#include "services/base/text.hpp"

namespace dtc::assimp {
namespace {

using Floats = std::array<float, 3>;

/// glTF's vertex colours are linear. The curve is that of IEC 61966-2-1.
float linear(float srgb) {
  const float value = srgb > 0 ? std::min(srgb, 1.0F) : 0;
  return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

Floats y_up(const Vec3& v) {
  return {static_cast<float>(v.x), static_cast<float>(v.z), static_cast<float>(-v.y)};
}

void append_word(std::string& bytes, std::size_t word) {
  for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift & 0xFFU);
}

std::string json_array(const Floats& numbers) {
  std::string text;
  for (const double number : numbers) {
    std::array<char, 32> digits{};
    text += text.empty() ? '[' : ',';
    text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
  }
  return text + ']';
}

/// Three vertices to a triangle: each a position, texture coordinates, a normal and perhaps a colour.
struct Vertices {
  std::string bytes;
  std::size_t count = 0;
  bool coloured = false;
  Floats anchor{};  ///< The node's place, near the vertices so that float32 serves far from the origin.
  Floats min{};
  Floats max{};
};

Vertices vertices_of(std::span<const Triangle> triangles, std::span<const Colour> colours) {
  // A multiple of 1024 m is exact as a float32.
  const Vec3& first = triangles.front().vertices[0].position;
  const Vec3 anchor{std::round(first.x / 1024) * 1024, std::round(first.y / 1024) * 1024, 0};
  const Floats start = y_up(first - anchor);
  Vertices vertices{{}, 3 * triangles.size(), !colours.empty(), y_up(anchor), start, start};
  const auto append = [&](float value) { append_word(vertices.bytes, std::bit_cast<std::uint32_t>(value)); };
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const auto& [position, uv, normal] = triangles[i].vertices[corner];
      const Floats place = y_up(position - anchor);
      for (std::size_t axis = 0; axis < 3; ++axis) {
        append(place[axis]);
        vertices.min[axis] = std::min(vertices.min[axis], place[axis]);
        vertices.max[axis] = std::max(vertices.max[axis], place[axis]);
      }
      append(static_cast<float>(uv.x));
      append(static_cast<float>(1 - uv.y));  // glTF's v runs down the picture.
      for (const float part : y_up(shading_normal(triangles[i], corner))) append(part);
      if (!vertices.coloured) continue;
      for (const float part : colours[i]) append(linear(part));
    }
  }
  return vertices;
}

std::string json_of(const Vertices& vertices) {
  const std::string length = std::to_string(vertices.bytes.size());
  const auto accessor = [&](const std::string& rest) {
    constexpr int float32 = 5126;
    return R"({"bufferView":0,"componentType":)" + std::to_string(float32) + R"(,"count":)" +
           std::to_string(vertices.count) + "," + rest + "}";
  };
  std::string json = R"({"asset":{"version":"2.0","generator":"DTC"},"scene":0,"scenes":[{"nodes":[0]}],)";
  json += R"("nodes":[{"name":"ground","mesh":0,"translation":)" + json_array(vertices.anchor) + "}],";
  json += R"("materials":[{"pbrMetallicRoughness":{"metallicFactor":0}}],)";
  json += R"("meshes":[{"primitives":[{"material":0,"attributes":{"POSITION":0,"TEXCOORD_0":1,"NORMAL":2)";
  json += vertices.coloured ? R"(,"COLOR_0":3}}]}],)" : "}}]}],";
  json += R"("buffers":[{"byteLength":)" + length + "}],";
  json += R"("bufferViews":[{"buffer":0,"target":34962,"byteLength":)" + length;
  json +=
      R"(,"byteStride":)" + std::to_string(vertices.bytes.size() / vertices.count) + R"(}],"accessors":[)";
  json += accessor(R"("type":"VEC3","min":)" + json_array(vertices.min) + R"(,"max":)" +
                   json_array(vertices.max));
  json += "," + accessor(R"("type":"VEC2","byteOffset":12)");
  json += "," + accessor(R"("type":"VEC3","byteOffset":20)");
  if (vertices.coloured) json += "," + accessor(R"("type":"VEC3","byteOffset":32)");
  json += "]}";
  json.resize((json.size() + 3) / 4 * 4, ' ');
  return json;
}

/// All of the file that comes before the vertices' bytes.
std::string head_of(const Vertices& vertices) {
  const std::string json = json_of(vertices);
  std::string head = "glTF";
  append_word(head, 2);
  append_word(head, 12 + 8 + json.size() + 8 + vertices.bytes.size());
  append_word(head, json.size());
  head.append("JSON").append(json);
  append_word(head, vertices.bytes.size());
  return head.append("BIN").append(1, '\0');
}

Status check(std::span<const Triangle> triangles, std::span<const Colour> colours) {
  constexpr std::size_t most = 30'000'000;  // A GLB's length is a 32-bit number.
  if (triangles.empty() || triangles.size() > most) {
    return fail(ErrorCode::invalid_argument,
                {"a GLB holds 1 to ", most, " triangles, not ", triangles.size()});
  }
  if (!colours.empty() && colours.size() != triangles.size()) {
    return fail(ErrorCode::invalid_argument,
                {"there are ", colours.size(), " colours for ", triangles.size(), " triangles"});
  }
  for (const Triangle& triangle : triangles) {
    if (!finite(triangle))
      return fail(ErrorCode::invalid_argument, {"triangle ", triangle.id, " is not finite"});
  }
  return {};
}

}  // namespace

Status write_glb(const std::filesystem::path& path, std::span<const Triangle> triangles,
                 std::span<const Colour> colours) {
  try {
    if (Status sound = check(triangles, colours); !sound) return sound;
    const Vertices vertices = vertices_of(triangles, colours);
    std::ofstream file(path, std::ios::binary);
    file << head_of(vertices) << vertices.bytes;
    file.close();
    if (!file) return fail(ErrorCode::bad_file, {path.string(), ": the file cannot be written"});
    return {};
  } catch (const std::exception& exception) {
    return fail(ErrorCode::internal, {path.string(), ": writing failed: ", exception.what()});
  }
}

}  // namespace dtc::assimp

#include "tests/adapters/assimp/meshes.hpp"

namespace dtc::test {
namespace {

std::string header(const std::string& format) {
  return "ply\nformat " + format +
         " 1.0\ncomment In UTM.\nelement vertex 4\nproperty double x\nproperty double y\n"
         "property float z\nproperty uchar red\nelement face 1\nproperty list uchar int "
         "vertex_indices\nend_header\n";
}

const std::string text = header("ascii") +
                         "429252.313 5150885.424 2 9\n429262.313 5150885.424 3 9\n"
                         "429262.313 5150905.424 7 9\n429252.313 5150905.424 6 9\n4 0 1 2 3\n";

std::string binary(std::endian order) {
  std::string bytes = header(order == std::endian::big ? "binary_big_endian" : "binary_little_endian");
  for (const Vec3& corner : {Vec3{0, 0, 2}, {10, 0, 3}, {10, 20, 7}, {0, 20, 6}}) {
    append_bytes(bytes, 429'252.313 + corner.x, order);
    append_bytes(bytes, 5'150'885.424 + corner.y, order);
    append_bytes(bytes, static_cast<float>(corner.z), order);
    bytes += '\x09';
  }
  bytes += '\x04';
  for (const std::int32_t index : {0, 1, 2, 3}) append_bytes(bytes, index, order);
  return bytes;
}

}  // namespace

TEST_CASE("a PLY in UTM keeps its millimetres, as text and in either byte order") {
  for (const std::string& bytes : {text, binary(std::endian::little), binary(std::endian::big)}) {
    const auto terrain = must(open_mesh("a.ply", bytes));
    check_slope(terrain);
    CHECK(terrain.origin.y == near(5'150'895.424, 1e-5));
  }
}

TEST_CASE("a PLY keeps its texture coordinates") {
  const auto terrain = must(open_mesh("a.ply",
                                      "ply\r\nformat ascii 1.0\r\nelement vertex 3\r\nproperty short "
                                      "x\r\nproperty short y\r\nproperty short z\r\n"
                                      "property float s\r\nproperty float t\r\nelement face 1\r\nproperty "
                                      "list uchar int vertex_index\r\nend_header\r\n"
                                      "-1 -1 0 -2 -3\r\n1 -1 0 2 -3\r\n1 1 0 2 3\r\n3 0 1 2\r\n"));
  for (const auto& [at, uv, normal] : terrain.triangles.at(0).vertices) CHECK(uv == Vec2{2 * at.x, 3 * at.y});
}

TEST_CASE("a PLY that is cut anywhere is refused") {
  for (const std::string& bytes : {text.substr(0, text.size() - 1), binary(std::endian::little)}) {
    for (std::size_t size = 4; size < bytes.size(); ++size) {
      check_error(open_mesh("a.ply", bytes.substr(0, size)), ErrorCode::bad_file, "truncated");
    }
  }
}

TEST_CASE("a PLY that is foreign, damaged or only points says so") {
  check_error(open_mesh("a.ply", "solid cube\n"), ErrorCode::bad_file, "a.ply: it is no PLY");
  check_error(open_mesh("a.ply", text.substr(0, text.size() - 2) + "4\n"), ErrorCode::bad_file,
              "face 1 of 1");
  check_error(open_mesh("a.ply",
                        "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\n"
                        "property float z\nend_header\n1 2 3\n"),
              ErrorCode::bad_file, "no faces");
}

}  // namespace dtc::test

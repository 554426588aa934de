#include <assimp/scene.h>
#include <assimp/Importer.hpp>

#include <dtc/assimp/glb_writer.hpp>

#include "tests/adapters/assimp/meshes.hpp"

namespace dtc::test {
namespace {

/// The tests' mesh at half its size, with z up, under the given nodes.
Result<assimp::MeshTerrain> open_gltf(const std::string& nodes, std::size_t buffer_size = 72) {
  std::string buffer;
  for (const Vec3& corner : {Vec3{0, 0, 2}, {10, 0, 3}, {10, 20, 7}, {0, 0, 2}, {10, 20, 7}, {0, 20, 6}}) {
    for (const double value : {corner.x, corner.y, corner.z})
      append_bytes(buffer, static_cast<float>(value / 2));
  }
  const TemporaryFolder folder;
  folder.write("a.bin", buffer.substr(0, buffer_size));
  return assimp::open_mesh_terrain(
      folder.write("a.gltf", R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"buffers":[{"uri":"a.bin","byteLength":72}],
    "accessors":[{"bufferView":0,"componentType":5126,"count":6,"type":"VEC3","min":[0,0,1],"max":[5,10,3.5]}],
    "bufferViews":[{"buffer":0,"byteLength":72}],"nodes":)" +
                                 nodes + "}"));
}

std::vector<Triangle> slope_at(Vec2 corner) {
  const auto vertex = [&](double x, double y, double z) {
    return Vertex{{corner.x + x, corner.y + y, z}, {x, y}};
  };
  return {{0, {vertex(0, 0, 2), vertex(10, 0, 3), vertex(10, 20, 7)}},
          {1, {vertex(0, 0, 2), vertex(10, 20, 7), vertex(0, 20, 6)}}};
}

}  // namespace

TEST_CASE("glTF nodes move their meshes, in full precision") {
  const auto terrain = must(open_gltf(R"([{"translation":[429252.313, 0, -5150885.424],"children":[1]},
    {"rotation":[-0.70710678,0,0,0.70710678],"scale":[2,2,2],"mesh":0}])"));
  CHECK(terrain.up == assimp::Up::y);
  check_slope(terrain);
  CHECK(terrain.origin.y == near(5'150'895.424, 1e-5));
  check_error(
      open_gltf(
          R"([{"children":[1,2]},{"mesh":0,"translation":[5150885.4,0,0]},{"mesh":0,"translation":[5150885.5,0,0]}])"),
      ErrorCode::bad_file, "one parent node");
}

TEST_CASE("a glTF that was left with z up is read that way") {
  check_slope(must(open_gltf(R"([{"scale":[2,2,2],"mesh":0}])")));
}

TEST_CASE("a glTF whose buffer is truncated leaves no file open") {
  const auto open_files = [] {
    return std::ranges::distance(std::filesystem::directory_iterator("/dev/fd"));
  };
  const auto before = open_files();
  CHECK_FALSE(open_gltf(R"([{"mesh":0}])", 40));
  CHECK(open_files() == before);
}

TEST_CASE("a truncated or foreign glTF is refused") {
  check_error(open_gltf(R"([{"mesh":0}])", 40), ErrorCode::bad_file, "truncated");
  check_error(open_gltf(R"([{"mesh":)"), ErrorCode::bad_file, "truncated");
  check_error(open_gltf(R"([{"mesh":0,"translation":[0,0,5,0]}])"), ErrorCode::bad_file, "commas decimal");
  check_error(open_mesh("a.gltf", "\xEF\xBB\xBF{}"), ErrorCode::bad_file, "byte-order mark");
  check_error(open_mesh("a.glb", "<html>Not found</html>"), ErrorCode::bad_file, "a.glb: it is no glTF");
  const TemporaryFolder folder;
  must(assimp::write_glb(folder / "a.glb", slope_at({})));
  const std::string bytes = read_file(folder / "a.glb");
  for (const std::size_t size : {std::size_t{8}, bytes.size() / 2, bytes.size() - 1}) {
    check_error(open_mesh("a.glb", bytes.substr(0, size)), ErrorCode::bad_file, "truncated");
  }
}

TEST_CASE("a written GLB has y up, and a linear colour on each triangle") {
  const TemporaryFolder folder;
  const std::vector<assimp::Colour> colours{{1, 0.5F, 0}, {0, 0, 1}};
  must(assimp::write_glb(folder / "a.glb", slope_at({}), colours));
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFile((folder / "a.glb").string(), 0);
  REQUIRE(scene != nullptr);
  const aiMesh& mesh = *scene->mMeshes[0];
  REQUIRE(mesh.mNumFaces == 2);
  REQUIRE(mesh.HasVertexColors(0));
  CHECK(mesh.mVertices[mesh.mFaces[0].mIndices[2]] == aiVector3D(10, 7, -20));
  for (std::size_t corner = 0; corner < 3; ++corner) {
    CHECK(mesh.mColors[0][mesh.mFaces[0].mIndices[corner]].g == near(0.2140, 1e-4));  // sRGB's middle grey.
    CHECK(mesh.mColors[0][mesh.mFaces[1].mIndices[corner]].b == 1);
  }
}

TEST_CASE("a written GLB has the vertices' normals, or else the triangle's") {
  const TemporaryFolder folder;
  std::vector<Triangle> triangles = slope_at({});
  triangles[0].vertices[0].normal = {0, 3, 4};
  must(assimp::write_glb(folder / "a.glb", triangles));
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFile((folder / "a.glb").string(), 0);
  REQUIRE(scene != nullptr);
  const aiMesh& mesh = *scene->mMeshes[0];
  REQUIRE(mesh.HasNormals());
  CHECK(mesh.mNormals[mesh.mFaces[0].mIndices[0]].Equal({0, 0.8F, -0.6F}, 1e-6F));
  CHECK(mesh.mNormals[mesh.mFaces[1].mIndices[0]].Equal(aiVector3D(-0.1F, 1, 0.2F).Normalize(), 1e-6F));
}

TEST_CASE("a GLB written 5,000 km from the origin reads back") {
  const TemporaryFolder folder;
  must(assimp::write_glb(folder / "a.glb", slope_at({5'000'000.125, -3'000'000.25})));
  const auto terrain = must(assimp::open_mesh_terrain(folder / "a.glb"));
  check_slope(terrain);
  CHECK(terrain.origin == Vec2{5'000'005.125, -2'999'990.25});
  CHECK(terrain.triangles[0].vertices[2].uv == Vec2{10, 20});
}

TEST_CASE("a GLB that cannot be written says why") {
  const TemporaryFolder folder;
  check_error(assimp::write_glb(folder / "a.glb", {}), ErrorCode::invalid_argument, "not 0");
  check_error(assimp::write_glb(folder / "a.glb", slope_at({no_height, 0})), ErrorCode::invalid_argument,
              "not finite");
  check_error(assimp::write_glb(folder / "a.glb", slope_at({}), std::vector<assimp::Colour>(1)),
              ErrorCode::invalid_argument, "1 colours");
  check_error(assimp::write_glb(folder / "no/a.glb", slope_at({})), ErrorCode::bad_file, "a.glb");
}

}  // namespace dtc::test

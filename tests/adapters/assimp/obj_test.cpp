#include "tests/adapters/assimp/meshes.hpp"
#include "tests/support/saved_text.hpp"

namespace dtc::test {
namespace {

const std::string corners = "v 0 0 2\nv 10 0 3\nv 10 20 7\nv 0 20 6\n";
const std::string slope = corners + "f 1 2 3 4\n";

}  // namespace

TEST_CASE("an OBJ reads the same however it was written") {
  for (const std::string& text :
       {slope, "mtllib absent.mtl\nusemtl grass\n" + slope, corners + "f 1 3 2\nf 1 3 4",
        corners + "f -4 -3 -2 -1\n", corners + "vn 0 0 1\nf 1//1 2//1 \\\n 3//1 4//1 # a quad\nl 1 2\n",
        corners + "v 0 0 -5\nf 1 2 3 4\nf 1 5 2\n",
        std::string(
            "\xEF\xBB\xBFv 0 0 2\r\n  v\t1e1 0 +3,0\r\nv 10 20 7 1 0 0\rv 0 20 6\r\n\r\nf 1 2 3 4\r\n")}) {
    CAPTURE(text);
    const auto terrain = must(open_mesh("a.OBJ", text, {.up = assimp::Up::z}));
    check_slope(terrain);
    CHECK(terrain.origin == Vec2{5, 10});
    CHECK(terrain.triangles[1].id == 1);
  }
}

TEST_CASE("the vertical axis is found from the shape, or asked for") {
  CHECK(must(open_mesh("a.obj", slope)).up == assimp::Up::z);
  const auto y_up = must(open_mesh("a.obj", "v 0 2 0\nv 10 3 0\nv 10 7 -20\nv 0 6 -20\nf 1 2 3 4\n"));
  check_slope(y_up);
  CHECK(y_up.origin == Vec2{5, 10});

  const std::string ramp = "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n";
  check_error(open_mesh("a.obj", ramp), ErrorCode::bad_file, "terrain.up");
  CHECK(must(open_mesh("a.obj", ramp, {.up = assimp::Up::y})).origin == Vec2{0.5, -0.5});
  CHECK(must(open_mesh("a.obj", ramp, {.up = assimp::Up::z})).origin == Vec2{0.5, 0.5});
}

TEST_CASE("a concave face keeps its outline") {
  CHECK(covered_area(must(open_mesh(
            "a.obj", "v 0 0 0\nv 4 0 0\nv 4 1 0\nv 1 1 0\nv 1 4 0\nv 0 4 0\nf 3 4 5 6 1 2\n"))) == 7);
}

TEST_CASE("units and the origin are the user's to set") {
  const std::string centimetres = "v 0 0 200\nv 1000 0 300\nv 1000 2000 700\nv 0 2000 600\nf 1 2 3 4\n";
  check_slope(must(open_mesh("a.obj", centimetres, {.horizontal_unit = 0.01})));
  const auto moved = must(open_mesh("a.obj", centimetres,
                                    {.horizontal_unit = 0.01, .vertical_unit = 1.0, .origin = Vec2{100, 0}}));
  CHECK(moved.bounds == Box2{{-1, 0}, {9, 20}});
  CHECK(moved.triangles[0].vertices[0].position.z >= 200);
  CHECK(moved.to_file({1, 2}) == Vec2{200, 200});
  check_error(open_mesh("a.obj", slope, {.horizontal_unit = 0.0}), ErrorCode::invalid_argument,
              "terrain.horizontal_unit");
}

TEST_CASE("texture coordinates are the file's, or span the mesh") {
  const std::string textured = corners + "vt 0 0\nvt 3 0\nvt 3 3\nvt 0 3\nf 1/1 2/2 3/3 4/4\n";
  for (const auto& [text, span] : {std::pair{slope, 1}, {textured, 3}}) {
    for (const auto terrain = must(open_mesh("a.obj", text));
         const auto& [at, uv, normal] : terrain.triangles[1].vertices) {
      CHECK(uv == Vec2{at.x / 10 + 0.5, at.y / 20 + 0.5} * span);
    }
  }
}

TEST_CASE("an OBJ in UTM keeps its millimetres, and one too wide for that is refused") {
  const auto terrain = must(open_mesh("a.obj",
                                      "v 429252.313 5150885.424 2\nv 429262.313 5150885.424 3\n"
                                      "v 429262.313 5150905.424 7\nv 429252.313 5150905.424 6\nf 1 2 3 4\n"));
  check_slope(terrain);
  CHECK(terrain.origin.x == near(429'257.313, 1e-5));
  CHECK(terrain.origin.y == near(5'150'895.424, 1e-5));
  check_error(open_mesh("a.obj", "v 0 0 0\nv 4000000.06 0 0\nv 0 4000000 0\nf 1 2 3\n"), ErrorCode::bad_file,
              "float32");
}

TEST_CASE("a mesh's name follows its data and origin, and not its file") {
  const std::string name = must(open_mesh("a.obj", slope)).name;
  CHECK(must(open_mesh("b.obj", "# The same.\n" + slope)).name == name);
  CHECK(must(open_mesh("a.obj", slope, {.origin = Vec2{}})).name != name);
  CHECK(must(open_mesh("a.obj", slope, {.vertical_unit = 2.0})).name != name);
}

TEST_CASE("a missing, truncated or foreign OBJ is named, with the cause") {
  check_error(assimp::open_mesh_terrain("absent.obj"), ErrorCode::bad_file,
              "absent.obj: there is no such file");
  check_error(open_mesh("a.stl", slope), ErrorCode::bad_file, ".obj, .ply");
  for (const auto& [text, words] : {std::pair<std::string, const char*>{"", "empty"},
                                    {"<html>Not found</html>\n", "no faces"},
                                    {std::string("\x7F"
                                                 "ELF\0\0",
                                                 6),
                                     "no OBJ"},
                                    {corners, "no faces"},
                                    {"v 0 0 2\nv 10 0", "a.obj: line 2"},
                                    {corners + "f 1 2 3\nf 1 3", "line 6"},
                                    {corners + "f 1 2 3", "seems truncated"},
                                    {corners + "f 1 2 5\n", "line 5"},
                                    {"v 0 0 nan\n" + slope, "line 1"}}) {
    check_error(open_mesh("a.obj", text), ErrorCode::bad_file, words);
  }
}

TEST_CASE("real meshes come upright") {
  const auto folder = outside_file("data/terrain/meshes");
  if (!folder) return;
  const auto bump = must(assimp::open_mesh_terrain(*folder / "bump_YUP.obj"));
  CHECK(bump.up == assimp::Up::y);
  CHECK(bump.triangles.size() == 7938);
  CHECK(covered_area(bump) == near(64 * 64, 1e-6));
  const auto patch = must(assimp::open_mesh_terrain(*folder / "test_patch.obj"));
  CHECK(patch.up == assimp::Up::z);
  CHECK(patch.triangles.size() == 10'438);
  CHECK(patch.origin.y == near((42.831322 - 0.542172) / 2, 1e-5));
}

TEST_CASE("a mesh that is text is read in each encoding and with each line end") {
  for (const std::string& bytes : as_saved("V 0 0 2\nV 10 0 3\nv 10 20 7\nv 0 20 6\nF 1 2 3 4\n"))
    check_slope(must(open_mesh("a.obj", bytes)));
  for (const std::string& bytes :
       as_saved("ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
                "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"
                "0 0 2\n10 0 3\n10 20 7\n0 20 6\n4 0 1 2 3\n"))
    check_slope(must(open_mesh("a.ply", bytes)));
}

TEST_CASE("a mesh's file past the limit is refused by its size") {
  const TemporaryFolder folder;
  const std::filesystem::path file = folder.write("a.obj", "v 0 0 0\n");
  std::filesystem::resize_file(file, (std::uintmax_t{2} << 30U) + 1);
  check_error(assimp::open_mesh_terrain(file), ErrorCode::limit_exceeded, "at most 2048 MiB");
}

}  // namespace dtc::test

// What checks a mesh's file before Assimp sees it.

#include "adapters/assimp/recentred.hpp"
#include "tests/fuzz/target.hpp"

namespace dtc::test {
namespace {

using namespace std::string_literals;

std::size_t feed(std::string_view input) {
  accepted(assimp::gltf_transform_numbers(input).status());
  std::size_t taken = 0;
  for (const auto recentre : {assimp::recentre_obj, assimp::recentre_ply}) {
    const Result<assimp::Recentred> mesh = recentre(input);
    if (!mesh) continue;
    expect(mesh->rounding >= 0 && !mesh->bytes.empty(), "a mesh was taken, and has nothing");
    expect(mesh->bytes.find("nan") == std::string::npos && mesh->bytes.find("inf") == std::string::npos,
           "Assimp would get a number that is not finite");
    ++taken;
  }
  return taken;
}

std::string ply(const std::string& format, const std::string& data) {
  return "ply\nformat " + format +
         " 1.0\nelement vertex 3\nproperty float x\nproperty short y\nproperty uchar z\n"
         "element face 1\nproperty list uchar uchar vertex_indices\nend_header\n" +
         data;
}

}  // namespace

FuzzTarget fuzz_target() {
  const std::string obj = "v 429252.3 0 2\nv 429262 0 3,5\nv 429262 20 \\\n7\nvt 0 1\nf 1/1 2/1/9 -1/-1\n";
  return {.seeds = {obj, obj + "# \"translation\": [429252.313, 0, -5150885.424]\n",
                    ply("ascii", "0.5 0 2\n10 0 3\n10 20 7\n3 0 1 2\n"),
                    ply("binary_little_endian", std::string(21, '\x41') + "\3\0\1\2"s),
                    ply("binary_big_endian", std::string(21, '\xC1') + "\3\2\1\0"s)},
          .feed = feed,
          .wounds = 2};
}

}  // namespace dtc::test

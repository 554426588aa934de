#include "adapters/assimp/import.hpp"

#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/Importer.hpp>

#include "adapters/assimp/closing_files.hpp"
#include "adapters/assimp/recentred.hpp"
#include "services/base/plain_text.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/base/whole_file.hpp"

namespace dtc::assimp {
namespace {

constexpr unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate;
constexpr std::size_t max_file_size = std::size_t{2} << 30U;  // bytes

/// A node's transform, in doubles.
struct Placement {
  Basis basis;
  Vec3 offset;
  Vec3 operator()(const Vec3& position) const { return basis * position + offset; }
};

using ExactNumbers = std::map<float, double>;

Placement placement_of(const aiNode& node, const Placement& parent, const ExactNumbers& numbers) {
  const aiMatrix4x4& m = node.mTransformation;
  const auto exact = [&](float number) {
    const auto found = numbers.find(number);
    return found == numbers.end() || std::isnan(number) ? static_cast<double>(number) : found->second;
  };
  return {{parent.basis * Vec3{m.a1, m.b1, m.c1}, parent.basis * Vec3{m.a2, m.b2, m.c2},
           parent.basis * Vec3{m.a3, m.b3, m.c3}},
          parent({exact(m.a4), exact(m.b4), exact(m.c4)})};
}

void append_triangles(const aiMesh& mesh, const Placement& place, std::vector<Triangle>& triangles) {
  const aiVector3D* uvs = mesh.mTextureCoords[0];
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    Triangle& triangle = triangles.emplace_back();
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const unsigned i = face.mIndices[corner];
      const aiVector3D& position = mesh.mVertices[i];
      triangle.vertices[corner] = {place({position.x, position.y, position.z}),
                                   uvs ? Vec2{uvs[i].x, uvs[i].y} : Vec2{no_height, no_height}};
    }
  }
}

Result<Imported> triangles_of(const Assimp::Importer& importer, Vec3 offset, const ExactNumbers& numbers) {
  const aiScene* scene = importer.GetScene();
  if (!scene || !scene->mRootNode) {
    return fail(ErrorCode::bad_file, {"it is truncated or damaged, or not of the format that its name says (",
                                      importer.GetErrorString(), ")"});
  }
  std::vector<std::pair<const aiMesh*, Placement>> copies;
  std::size_t faces = 0;
  std::vector<std::pair<const aiNode*, Placement>> waiting{{scene->mRootNode, {{}, offset}}};
  while (!waiting.empty()) {
    const aiNode& node = *waiting.back().first;
    const Placement place = placement_of(node, waiting.back().second, numbers);
    waiting.pop_back();
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
      copies.emplace_back(scene->mMeshes[mesh], place);
      faces += scene->mMeshes[mesh]->mNumFaces;
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
      waiting.emplace_back(child, place);
  }
  if (faces > max_batch) {
    return fail(ErrorCode::limit_exceeded,
                {"its nodes hold ", faces, " triangles, and the limit is ", max_batch});
  }
  Imported imported;
  for (const auto& [mesh, place] : copies) append_triangles(*mesh, place, imported.triangles);
  return imported;
}

}  // namespace

Format format_of(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".obj") return Format::obj;
  if (extension == ".ply") return Format::ply;
  return extension == ".gltf" || extension == ".glb" ? Format::gltf : Format::none;
}

Result<Imported> import_mesh(const std::filesystem::path& path) {
  const Format format = format_of(path);
  if (format == Format::none)
    return fail(ErrorCode::bad_file, {"a mesh's name ends in .obj, .ply, .gltf or .glb"});
  const Result<std::string> bytes = read_whole_file(path, max_file_size);
  if (!bytes) return bytes.error();
  if (bytes->empty()) return fail(ErrorCode::bad_file, {"the file is empty"});
  Assimp::Importer importer;
  if (format == Format::gltf) {
    // Assimp would go on to try each of its other formats.
    std::string_view text = *bytes;
    if (!text.starts_with("glTF") && !take_word(text).starts_with('{')) {
      return fail(
          ErrorCode::bad_file,
          {"it is no glTF mesh, which starts with 'glTF', or with '{' in UTF-8 with no byte-order mark"});
    }
    const Result<ExactNumbers> numbers = gltf_transform_numbers(*bytes);
    if (!numbers) return numbers.error();
    importer.SetIOHandler(new ClosingFiles);  // The importer owns it.
    importer.ReadFile(path.string(), steps);  // By its name, since its buffers may be files beside it.
    return triangles_of(importer, {}, *numbers);
  }
  const Result<Recentred> file = format == Format::obj ? recentre_obj(*bytes) : recentre_ply(*bytes);
  if (!file) return file.error();
  importer.ReadFileFromMemory(file->bytes.data(), file->bytes.size(), steps,
                              format == Format::obj ? "obj" : "ply");
  Result<Imported> imported = triangles_of(importer, file->offset, {});
  if (imported) imported->rounding = file->rounding;
  return imported;
}

}  // namespace dtc::assimp

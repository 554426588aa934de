#include <dtc/assimp/glb_writer.hpp>

#include <assimp/scene.h>
#include <assimp/Exporter.hpp>

#include <exception>
#include <fstream>
#include <memory>

#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::assimp {
namespace {

/// glTF's vertex colours are linear. The curve is that of IEC 61966-2-1.
float linear(float srgb) {
  const float value = srgb > 0 ? std::min(srgb, 1.0F) : 0;
  return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

aiVector3D y_up(const Vec3& v) {
  return {static_cast<float>(v.x), static_cast<float>(v.z), static_cast<float>(-v.y)};
}

/// Vertices are float32 from a node near them. Its place is a multiple of 1024 m, which float32 holds
/// exactly.
Vec3 anchor_of(const Triangle& triangle) {
  const Vec3& corner = triangle.vertices[0].position;
  return {std::round(corner.x / 1024) * 1024, std::round(corner.y / 1024) * 1024, 0};
}

/// Assimp's structures own what they point to, and delete it.
void fill_mesh(aiMesh& mesh, std::span<const Triangle> triangles, std::span<const Colour> colours,
               const Vec3& anchor) {
  mesh.mPrimitiveTypes = aiPrimitiveType_TRIANGLE;
  mesh.mNumFaces = static_cast<unsigned>(triangles.size());
  mesh.mNumVertices = 3 * mesh.mNumFaces;
  mesh.mFaces = new aiFace[mesh.mNumFaces];
  mesh.mVertices = new aiVector3D[mesh.mNumVertices];
  mesh.mTextureCoords[0] = new aiVector3D[mesh.mNumVertices];
  mesh.mNumUVComponents[0] = 2;
  if (!colours.empty()) mesh.mColors[0] = new aiColor4D[mesh.mNumVertices];
  for (unsigned i = 0; i < mesh.mNumFaces; ++i) {
    mesh.mFaces[i].mNumIndices = 3;
    mesh.mFaces[i].mIndices = new unsigned[3]{3 * i, 3 * i + 1, 3 * i + 2};
    for (unsigned at = 3 * i; const auto& [position, uv] : triangles[i].vertices) {
      mesh.mVertices[at] = y_up(position - anchor);
      mesh.mTextureCoords[0][at] = {static_cast<float>(uv.x), static_cast<float>(uv.y), 0};
      if (!colours.empty())
        mesh.mColors[0][at] = {linear(colours[i][0]), linear(colours[i][1]), linear(colours[i][2]), 1};
      ++at;
    }
  }
}

void fill_scene(aiScene& scene, std::span<const Triangle> triangles, std::span<const Colour> colours) {
  const Vec3 anchor = anchor_of(triangles.front());
  scene.mRootNode = new aiNode("ground");
  aiMatrix4x4::Translation(y_up(anchor), scene.mRootNode->mTransformation);
  scene.mRootNode->mMeshes = new unsigned[1]{0};
  scene.mRootNode->mNumMeshes = 1;
  scene.mMaterials = new aiMaterial*[1]{new aiMaterial};
  scene.mNumMaterials = 1;
  const float metallic = 0;  // glTF's default is metal.
  scene.mMaterials[0]->AddProperty(&metallic, 1, AI_MATKEY_METALLIC_FACTOR);
  scene.mMeshes = new aiMesh*[1]{new aiMesh};
  scene.mNumMeshes = 1;
  fill_mesh(*scene.mMeshes[0], triangles, colours, anchor);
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
    aiScene scene;
    fill_scene(scene, triangles, colours);
    // To memory first, since Assimp does not notice a full disk.
    Assimp::Exporter exporter;
    const aiExportDataBlob* blob = exporter.ExportToBlob(&scene, "glb2");
    if (!blob)
      return fail(ErrorCode::internal, {path.string(), ": Assimp failed: ", exporter.GetErrorString()});
    std::ofstream file(path, std::ios::binary);
    file.write(static_cast<const char*>(blob->data), static_cast<std::streamsize>(blob->size));
    file.close();
    if (!file) return fail(ErrorCode::bad_file, {path.string(), ": the file cannot be written"});
    return {};
  } catch (const std::exception& exception) {
    return fail(ErrorCode::internal, {path.string(), ": writing failed: ", exception.what()});
  }
}

}  // namespace dtc::assimp

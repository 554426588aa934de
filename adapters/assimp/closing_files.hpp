#pragma once

#include <set>

#include <assimp/DefaultIOSystem.h>

namespace dtc::assimp {

/// Assimp's own files, but closed when this goes. Its glTF reader leaves one open if it finds that damaged.
class ClosingFiles final : public Assimp::DefaultIOSystem {
 public:
  ClosingFiles() = default;
  ClosingFiles(const ClosingFiles&) = delete;
  ClosingFiles& operator=(const ClosingFiles&) = delete;
  ~ClosingFiles() override;

  Assimp::IOStream* Open(const char* name, const char* mode) override;

 private:
  class File;
  std::set<File*> open_;
};

}  // namespace dtc::assimp

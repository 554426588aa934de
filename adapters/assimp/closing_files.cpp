#include "adapters/assimp/closing_files.hpp"

#include <cstdio>

#include <assimp/DefaultIOStream.h>

namespace dtc::assimp {

/// It takes itself off the list, since readers may delete it without a call of `Close`.
class ClosingFiles::File final : public Assimp::DefaultIOStream {
 public:
  File(std::FILE* file, const char* name, std::set<File*>& list) : DefaultIOStream(file, name), list_(list) {
    list_.insert(this);
  }
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() override { list_.erase(this); }

 private:
  std::set<File*>& list_;
};

ClosingFiles::~ClosingFiles() {
  for (const File* file : std::set<File*>(open_)) delete file;
}

Assimp::IOStream* ClosingFiles::Open(const char* name, const char* mode) {
  std::FILE* file = std::fopen(name, mode);
  return file ? new File(file, name, open_) : nullptr;
}

}  // namespace dtc::assimp

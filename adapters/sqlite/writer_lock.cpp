#include "adapters/sqlite/writer_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "adapters/sqlite/database.hpp"

namespace dtc::sqlite {

WriterLock::WriterLock(const std::filesystem::path& store) : path_(store.string() + "-lock") {
  while (true) {
    descriptor_ = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    struct stat held{};
    if (descriptor_ < 0 || flock(descriptor_, LOCK_EX | LOCK_NB) != 0 || fstat(descriptor_, &held) != 0) {
      const int cause = errno;
      if (descriptor_ >= 0) close(descriptor_);
      if (cause == EWOULDBLOCK)
        throw Failure{fault(store, "another writer has the store open", ErrorCode::busy)};
      throw Failure{fault(store, "cannot write there: " + std::generic_category().message(cause))};
    }
    // The last holder may have removed the file between our opening and locking it.
    if (held.st_nlink > 0) return;
    close(descriptor_);
  }
}

WriterLock::~WriterLock() {
  // One that holds anything is somebody's own file.
  if (lseek(descriptor_, 0, SEEK_END) == 0) unlink(path_.c_str());
  close(descriptor_);
}

}  // namespace dtc::sqlite

#pragma once

#include <array>
#include <memory_resource>
#include <vector>

namespace dtc {

/// Memory from a block that was set aside, and then from the heap. What came from the block is used again,
/// and what came from the heap goes back to it. For one thread, and no extended alignment.
class Reserve final : public std::pmr::memory_resource {
 public:
  explicit Reserve(std::size_t bytes) : block_(bytes) {}

 private:
  struct Spare {
    Spare* next;
  };

  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override;
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::vector<std::byte> block_;
  std::size_t used_ = 0;
  std::array<Spare*, 512> spares_{};  // By class of size.
};

}  // namespace dtc

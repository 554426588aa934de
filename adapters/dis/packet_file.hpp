#pragma once

#include <istream>
#include <memory>
#include <optional>
#include <string>

#include <dtc/result.hpp>

#include "adapters/dis/wire.hpp"

namespace dtc::dis {

/// One frame, as it was captured.
struct Packet {
  double time = 0;         ///< s
  std::uint32_t link = 0;  ///< Its LINKTYPE number.
  Bytes bytes;             ///< They last until the next packet is read.
};

/// The records of a pcap or pcapng file, in either byte order.
class PacketFile {
 public:
  PacketFile(std::unique_ptr<std::istream> stream, std::string name);

  /// Reads the file's header.
  Status start();
  /// Nothing at the end.
  Result<std::optional<Packet>> next();
  bool truncated() const { return truncated_; }
  Error refusal(const std::string& why) const;

 private:
  struct Interface {
    std::uint32_t link = 0;
    double tick = 1e-6;  ///< s
    double offset = 0;   ///< s
  };

  /// Nothing if the file ends first. Only between records is that no truncation.
  std::optional<WireReader> read(std::size_t count, bool between_records = false);
  Result<std::optional<Packet>> next_record();
  Result<std::optional<Packet>> next_block();
  /// The body of a pcapng block whose type has been read.
  Result<std::optional<WireReader>> read_block(std::uint32_t type);
  void describe_interface(WireReader block);

  std::unique_ptr<std::istream> stream_;
  std::string name_;
  std::vector<std::byte> buffer_;
  std::endian order_ = std::endian::big;
  bool blocks_ = false;
  std::vector<Interface> interfaces_;
  double time_ = 0;
  bool truncated_ = false;
};

}  // namespace dtc::dis

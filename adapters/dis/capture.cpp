#include <fstream>
#include <utility>

#include "adapters/dis/unwrapper.hpp"
#include "services/base/text.hpp"

namespace dtc::dis {

struct Capture::State {
  PacketFile file;
  Unwrapper unwrapper;
  CaptureCounts counts;
  std::optional<double> first_time;
  std::optional<std::uint32_t> unknown_link;
  std::optional<Datagram> early;  ///< Read, but not yet due.
  double time = 0;
  bool ended = false;

  Result<std::optional<Datagram>> next() {
    if (early || ended) return std::exchange(early, std::nullopt);
    for (;;) {
      const Result<std::optional<Packet>> read = file.next();
      if (!read || !*read) {
        const Status status = finish(read.status());
        return status ? Result(std::optional<Datagram>()) : status.error();
      }
      const Packet& packet = **read;
      ++counts.packets;
      if (!Unwrapper::knows_link(packet.link)) unknown_link = packet.link;
      std::optional<std::vector<std::byte>> bytes = unwrapper.take(packet, counts);
      if (!bytes || bytes->empty()) continue;
      ++counts.datagrams;
      if (!first_time) first_time = packet.time;
      return std::optional(Datagram{packet.time - *first_time, *std::move(bytes)});
    }
  }

  Status finish(const Status& status) {
    ended = true;
    counts.truncated = file.truncated();
    counts.incomplete += unwrapper.unfinished();
    if (!status || !unknown_link || counts.datagrams > 0) return status;
    return file.refusal("its link type is " + std::to_string(*unknown_link) +
                        "; only Ethernet, loopback, raw IP and Linux's cooked captures are read");
  }

  Status give_due(std::vector<std::byte>& bytes) {
    bytes.clear();
    Result<std::optional<Datagram>> read = next();
    if (!read || !*read) return read.status();
    if ((*read)->time <= time) {
      bytes = std::move((*read)->bytes);
    } else {
      early = *std::move(read);
    }
    return {};
  }
};

Result<Capture> Capture::open(const std::filesystem::path& path, std::uint16_t port) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored))
    return fail(ErrorCode::bad_file, {path.string(), ": there is no such file"});
  auto file = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (!*file) return fail(ErrorCode::bad_file, {path.string(), ": the file cannot be opened for reading"});
  return open(std::move(file), path.string(), port);
}

Result<Capture> Capture::open(std::unique_ptr<std::istream> stream, std::string name, std::uint16_t port) {
  if (!stream) return fail(ErrorCode::invalid_argument, {name, ": there is no stream"});
  auto state =
      std::make_shared<State>(State{PacketFile(std::move(stream), std::move(name)), Unwrapper(port)});
  if (const Status started = state->file.start(); !started) return started.error();
  return Capture(std::move(state));
}

Result<std::optional<Datagram>> Capture::next() {
  return state_->next();
}

Receive Capture::receive() const {
  return Receive(std::bind_front(&State::give_due, state_));
}

void Capture::advance_to(double time) {
  state_->time = time;
}

bool Capture::ended() const {
  return state_->ended;
}

CaptureCounts Capture::counts() const {
  return state_->counts;
}

}  // namespace dtc::dis

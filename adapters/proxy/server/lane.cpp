#include "adapters/proxy/server/lane.hpp"

#include <thread>

namespace dtc::proxy {
namespace {

thread_local Lane* served = nullptr;

}  // namespace

Lane::Lane(Stream& stream, double message_rate, double byte_rate)
    : stream_(stream), message_rate_(message_rate), byte_rate_(byte_rate) {
  served = this;
}

Lane::~Lane() {
  served = nullptr;
}

Lane& Lane::current() {
  return *served;
}

void Lane::throttle(std::size_t size) {
  using namespace std::chrono;
  const steady_clock::time_point now = steady_clock::now();
  const duration<double> cost(std::max(1 / message_rate_, static_cast<double>(size) / byte_rate_));
  // What a stream did not use in the last second, it may use at once.
  paid_until_ = std::max(paid_until_, now - 1s) + duration_cast<steady_clock::duration>(cost);
  if (paid_until_ > now) std::this_thread::sleep_until(paid_until_);
}

std::optional<Lane::Waiting> Lane::read() {
  std::string bytes;
  open_ = open_ && stream_.read(bytes);
  if (!open_) return std::nullopt;
  throttle(bytes.size());
  Waiting waiting{.size = bytes.size() + sizeof(Waiting)};
  if (decode(bytes, waiting.message)) return waiting;
  refuse({ErrorCode::bad_message, "a message is damaged, or of a later version than the server's"});
  return std::nullopt;
}

std::optional<ToServer> Lane::next() {
  if (backlog_.empty() || !open_) {
    std::optional<Waiting> waiting = read();
    return waiting ? std::optional(std::move(waiting->message)) : std::nullopt;
  }
  Waiting first = std::move(backlog_.front());
  backlog_.pop_front();
  backlog_size_ -= first.size;
  return std::move(first.message);
}

void Lane::send(const ToHost& message) {
  open_ = open_ && stream_.write(encode(message));
}

Answer Lane::ask(Question question) {
  send(std::move(question));
  while (std::optional<Waiting> waiting = read()) {
    if (auto* answer = std::get_if<Answer>(&waiting->message)) return std::move(*answer);
    backlog_size_ += waiting->size;
    backlog_.push_back(*std::move(waiting));
    if (backlog_size_ > 2 * max_request_size)
      refuse({ErrorCode::limit_exceeded, "the host sends requests, and does not answer a question"});
  }
  return {pending()};
}

void Lane::refuse(Error error) {
  if (std::exchange(open_, false)) refusal_ = std::move(error);
}

}  // namespace dtc::proxy

#pragma once

#include <map>

#include "input/recording/capability_listing.h"
#include "input/recording/described_format.h"
#include "input/recording/fields.h"

namespace inputbus::recording {

// The output of evemu-record, versions 1.0 to 1.3.
class EvemuFormat final : public DescribedFormat {
 public:
  using DescribedFormat::DescribedFormat;

  static bool isStart(std::string_view line);

  bool readLine(std::string_view line) override;
  void readComment(std::string_view text) override { _comments.readComment(text); }

 private:
  evdev::Description takeDescription() override;
  void readEvent(Fields& fields);
  void readAxis(Fields& fields);
  void readBits(Fields& fields, int type);

  evdev::Description _device;
  CapabilityListing _comments;
  std::map<int, int> _bitsRead;  // By type, since the lines of one type continue each other.
};

}  // namespace inputbus::recording

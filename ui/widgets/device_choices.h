#pragma once

#include <QList>
#include <QString>

#include "core/experiment/contender.h"

namespace breakeven::ui {

struct DeviceChoice {
  QString title;
  Contender contender;  // with its devices, and the way in which they train together
};

// Each device, and then the devices of one kind together: on each computer, and on all the other computers.
QList<DeviceChoice> device_choices(const DeviceList& list);

}  // namespace breakeven::ui

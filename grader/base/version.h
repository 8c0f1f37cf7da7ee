#pragma once

#define PATHGRADE_VERSION "0.2.0"

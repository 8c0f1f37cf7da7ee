#ifndef BASE_VERSION_H
#define BASE_VERSION_H

#define PATHGRADE_VERSION "0.1.0"

#endif

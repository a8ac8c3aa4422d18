/* hqctool's commands. Each takes its own name as argv[0] and returns the exit status. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

int encap_command(int argc, char **argv);
int decap_command(int argc, char **argv);
int speed_command(int argc, char **argv);
int probe_command(int argc, char **argv);
int field_command(int argc, char **argv);
int doctor_command(int argc, char **argv);

#endif

/* hqctool's commands. Each takes its own name as argv[0] and returns the exit status. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

int command_encap(int argc, char **argv);
int command_decap(int argc, char **argv);
int command_age(int argc, char **argv);
int command_speed(int argc, char **argv);
int command_probe(int argc, char **argv);
int command_field(int argc, char **argv);
int command_enable(int argc, char **argv);
int command_disable(int argc, char **argv);
int command_doctor(int argc, char **argv);

#endif

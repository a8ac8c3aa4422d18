/* owner_only FILE fails if the file's ACL allows anyone but its owner and the system. */
#include <windows.h>

#include <aclapi.h>

#include "../../support/require.h"

int main(int argc, char **argv)
{
    PSECURITY_DESCRIPTOR security;
    ACCESS_ALLOWED_ACE *entry;
    PSID owner;
    PACL acl;

    REQUIRE(argc == 2 &&
                GetNamedSecurityInfoA(argv[1], SE_FILE_OBJECT,
                                      OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION,
                                      &owner, NULL, &acl, NULL, &security) == ERROR_SUCCESS,
            "cannot read the ACL");
    REQUIRE(acl != NULL, "others have access");
    for (DWORD i = 0; GetAce(acl, i, (void **)&entry); i++)
        REQUIRE(entry->Header.AceType != ACCESS_ALLOWED_ACE_TYPE ||
                    EqualSid(&entry->SidStart, owner) ||
                    IsWellKnownSid(&entry->SidStart, WinLocalSystemSid),
                "others have access");
    return EXIT_SUCCESS;
}

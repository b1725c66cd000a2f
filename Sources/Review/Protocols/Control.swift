extension KnownProtocol {
    /// These are the usual forms of ownership, roles, proxies and ERC-7579's modules.
    static let control = KnownProtocol(calls: [
        Row("transferOwnership(address owner)", [.controls("Make {owner} the owner of {@.to}.")]),
        Row("setOwner(address owner)", [.controls("Make {owner} the owner of {@.to}.")]),
        Row("acceptOwnership()", [.controls("Become the owner of {@.to}.")]),
        Row("renounceOwnership()", [.controls("Leave {@.to} without an owner, for good.")]),
        Row("setAuthority(address authority)", [.controls("Let {authority} decide who may act for {@.to}.")]),

        Row("grantRole(bytes32 role, address account)", [.controls("Give {account} the role {role} in {@.to}.")]),
        Row("revokeRole(bytes32 role, address account)", [.controls("Take the role {role} in {@.to} from {account}.")]),
        Row("renounceRole(bytes32 role, address account)", [.controls("Give up the role {role} in {@.to}.")]),
        Row("beginDefaultAdminTransfer(address admin)", [.controls("Make {admin} the admin of {@.to}.")]),

        Row("changeAdmin(address admin)", [.controls("Make {admin} the admin of {@.to}.")]),
        Row("changeProxyAdmin(address proxy, address admin)", [.controls("Make {admin} the admin of {proxy}.")]),
        Row("upgradeTo(address code)", [.controls("Replace the code of {@.to} with that at {code}.")]),
        Row(
            "upgradeToAndCall(address code, bytes data)",
            [.controls("Replace the code of {@.to} with that at {code}."), initializer]),
        Row("upgrade(address proxy, address code)", [.controls("Replace the code of {proxy} with that at {code}.")]),
        Row(
            "upgradeAndCall(address proxy, address code, bytes data)",
            [.controls("Replace the code of {proxy} with that at {code}."), initializer]),
        Row(
            "diamondCut((address facet, uint8 action, bytes4[] selectors)[] cuts, address initializer, bytes data)",
            [.controls("Replace parts of the code of {@.to}."), initializer]),

        Row(
            "installModule(uint256 kind, address module, bytes data)",
            [.controls("Let the module {module} act for {@.to}."), initializer]),
        Row(
            "uninstallModule(uint256 kind, address module, bytes data)",
            [.controls("Remove the module {module} from {@.to}.")]),
    ])

    private static let initializer = Role.when(.isEmpty("data"), [], else: [.unread("the new code is called at once")])
}

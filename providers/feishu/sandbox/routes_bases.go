package sandbox

func baseRoutes() []route {
	const tablePath = "/bitable/v1/apps/{id}/tables/{table}"
	return []route{
		{
			name: GetBase, pattern: "GET /bitable/v1/apps/{id}", handle: (*Server).getBase,
			scope: "bitable:app:readonly", limits: perSecond(20), denied: errBaseDenied,
		},
		{
			name: ListTables, pattern: "GET /bitable/v1/apps/{id}/tables", handle: (*Server).listTables,
			scope: "bitable:app:readonly", limits: perSecond(20), denied: errBaseDenied,
		},
		{
			name: ListFields, pattern: "GET " + tablePath + "/fields", handle: (*Server).listFields,
			scope: "bitable:app:readonly", limits: perSecond(20), denied: errBaseDenied,
		},
		{
			name: SearchRows, pattern: "POST " + tablePath + "/records/search", handle: (*Server).searchRows,
			scope: "bitable:app:readonly", limits: perSecond(20), denied: errRoleDenied,
		},
		{
			name: GetRows, pattern: "POST " + tablePath + "/records/batch_get", handle: (*Server).getRows,
			scope: "bitable:app:readonly", limits: perSecond(20), denied: errRoleDenied,
		},
		{
			name: AddRow, pattern: "POST " + tablePath + "/records", handle: (*Server).addRow,
			scope: "bitable:app", denied: errBaseDenied,
		},
		{
			name: AddRows, pattern: "POST " + tablePath + "/records/batch_create", handle: (*Server).addRows,
			scope: "bitable:app", denied: errBaseDenied,
		},
		{
			name: UpdateRow, pattern: "PUT " + tablePath + "/records/{row}", handle: (*Server).updateRow,
			scope: "bitable:app", denied: errBaseDenied,
		},
		{
			name: DeleteRow, pattern: "DELETE " + tablePath + "/records/{row}", handle: (*Server).deleteRow,
			scope: "bitable:app", denied: errBaseDenied,
		},
	}
}

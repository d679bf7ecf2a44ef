package solve

type survey struct{}

func (*survey) note(*search, error) {}
